<?php

return ['default' => 'main', 'channels' => ['main' => ['driver' => 'errorlog']]];
